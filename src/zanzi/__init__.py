"""Zanzi, an open dice tower. The command line and the REST API are public; modules are not."""
