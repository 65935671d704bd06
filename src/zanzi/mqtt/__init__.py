"""The tower on an MQTT broker, and in Home Assistant."""
