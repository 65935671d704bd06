"""A physical twin of the tower, behind the same pins and camera interface."""
