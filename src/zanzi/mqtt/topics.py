"""The topics of one tower. They come from the settings alone, never from what players type."""

import re
import zlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Topics:
    prefix: str

    def __call__(self, name: str) -> str:
        return f"{self.prefix}/{name}"

    @property
    def tower_id(self) -> str:
        """Distinct for each prefix, in the few characters that Home Assistant allows."""
        plain = re.sub(r"[^a-zA-Z0-9_-]", "_", self.prefix)
        return plain if plain == self.prefix else f"{plain}-{zlib.crc32(self.prefix.encode()):08x}"
