"""What is known of a fixed camera. Stored as JSON, with a version."""

from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from zanzi import dimensions
from zanzi.text import decoded


class ProfileError(ValueError):
    pass


class Profile(BaseModel):
    """Lengths are pixels of a `width` by `height` frame; other sizes of that shape scale."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    version: Literal[1]
    width: int = Field(gt=0)
    height: int = Field(gt=0)
    focal: float = Field(gt=0)
    nadir: tuple[float, float]  # where the point straight below the lens appears

    def fits(self, width: int, height: int) -> bool:
        return abs(width * self.height / (height * self.width) - 1) < 0.02

    def ray(self, x: float, y: float, picture_width: int) -> NDArray[np.float64]:
        scale = self.width / picture_width
        return np.array([x * scale - self.width / 2, y * scale - self.height / 2, self.focal])

    @property
    def up(self) -> NDArray[np.float64]:
        """In the camera's axes."""
        down = self.ray(*self.nadir, self.width)
        return -down / float(np.linalg.norm(down))


AS_DESIGNED = Profile(
    version=1,
    width=dimensions.FRAME_WIDTH,
    height=dimensions.FRAME_HEIGHT,
    focal=dimensions.FOCAL_LENGTH,
    nadir=(dimensions.FRAME_WIDTH / 2, dimensions.FRAME_HEIGHT / 2),
)


def load(file: Path) -> Profile:
    try:
        return Profile.model_validate_json(decoded(file.read_bytes()))
    except OSError as error:
        raise ProfileError(f"Cannot read the profile {file}: {error.strerror}.") from error
    except ValidationError as error:
        causes = (": ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors())
        raise ProfileError(f"{file} is not a camera profile. {'; '.join(causes)}.") from error
