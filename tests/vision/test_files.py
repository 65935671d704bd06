import numpy as np
import pytest
from PIL import Image

from zanzi.vision import files

ORIENTATION = 0x0112


@pytest.fixture
def image():
    """Red on the left; white in the top right corner."""
    pixels = np.zeros((48, 64, 3), np.uint8)
    pixels[:, :32, 0] = pixels[:16, 48:] = 255
    return Image.fromarray(pixels)


def differs(file, image):
    return np.abs(files.load(file)[..., ::-1].astype(int) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize(
    ("name", "mode"),
    [("dés.png", "RGBA"), ("a.png", "P"), ("a.png", "L"), ("a.jpg", "CMYK"), ("a.webp", "RGB")],
)
def test_each_mode_gives_the_same_picture(tmp_path, image, name, mode):
    image.convert(mode).save(tmp_path / name)
    assert differs(tmp_path / name, image.convert(mode)) < 6


def test_sixteen_bits_are_scaled_not_clipped(tmp_path, image):
    grey = image.convert("L")
    Image.fromarray(np.asarray(grey, np.uint16) * 257).save(tmp_path / "a.png")
    assert differs(tmp_path / "a.png", grey) < 1


def test_exif_rotation_is_applied(tmp_path, image):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image.rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    assert differs(tmp_path / "a.jpg", image) < 6


def test_bad_files_name_their_cause(tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (200, 200, 3), np.uint8)
    (tmp_path / "cut.jpg").write_bytes(files.as_jpeg(noise)[:5000])
    (tmp_path / "text.jpg").write_text("not a picture")
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    causes = {"cut.jpg": "damaged", "text.jpg": "Not a", "huge.png": "too large", "x": "No such"}
    for name, cause in causes.items():
        with pytest.raises(files.PictureError, match=cause):
            files.load(tmp_path / name)
