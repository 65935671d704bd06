"""The one owner of matches: takes commands, stores events, tells listeners."""
