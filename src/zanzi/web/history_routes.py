"""What the table remembers."""

from fastapi import APIRouter

router = APIRouter(tags=["history"])
