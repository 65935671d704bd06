"""USB and Pi cameras behind one interface, which never hands over an old frame or hangs."""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Protocol

import cv2
import numpy as np

from zanzi.tower.faults import TowerFault
from zanzi.tower.settings import CameraSettings
from zanzi.vision.crops import Picture

DEADLINE_SECONDS = 5.0  # covers opening the device
V4L2_BUFFERS = 4
WARM_UP_FRAMES = 15  # for the exposure to settle
REMEDY = "Check the camera's cable and the [camera] settings, then press again."


class Camera(Protocol):
    def frames(self) -> Iterator[Picture]:
        """An endless run of frames, none exposed before the first one was asked for."""

    def close(self) -> None: ...


class Device(Protocol):
    def capture(self, flush: bool) -> Picture: ...

    def close(self) -> None: ...


class UsbDevice:
    def __init__(self, settings: CameraSettings) -> None:
        self._capture = cv2.VideoCapture(settings.device, cv2.CAP_V4L2)
        if not self._capture.isOpened():
            raise OSError(f"USB camera {settings.device} cannot be opened")
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, V4L2_BUFFERS)
        self._skip(WARM_UP_FRAMES)

    def _skip(self, frames: int) -> None:
        for _ in range(frames):
            self._capture.grab()

    def capture(self, flush: bool) -> Picture:
        if flush:  # all that can be queued, and the one being exposed
            self._skip(V4L2_BUFFERS + 1)
        received, frame = self._capture.read()
        if not received:
            raise OSError("it sends no picture")
        return np.asarray(frame, np.uint8)

    def close(self) -> None:
        self._capture.release()


class PiDevice:
    def __init__(self, settings: CameraSettings) -> None:
        from picamera2 import Picamera2  # from apt, on a Pi only

        self._camera = Picamera2(settings.device)
        try:
            # picamera2's RGB888 is blue, green, red in memory, as OpenCV wants.
            stream = {"size": (settings.width, settings.height), "format": "RGB888"}
            self._camera.configure(self._camera.create_video_configuration(main=stream))
            self._camera.start()
            for _ in range(WARM_UP_FRAMES):
                self._camera.capture_request().release()
        except BaseException:
            self.close()
            raise

    def capture(self, flush: bool) -> Picture:
        request = self._camera.capture_request(flush=flush or None)
        try:
            return np.asarray(request.make_array("main"), np.uint8)
        finally:
            request.release()

    def close(self) -> None:
        self._camera.close()


class DeviceCamera:
    """Runs a device on one thread, gives up on it at a deadline, and reopens it after a fault."""

    def __init__(
        self, open_device: Callable[[], Device], deadline: float = DEADLINE_SECONDS
    ) -> None:
        self._open_device, self._deadline = open_device, deadline
        self._device: Device | None = None
        self._orders: queue.SimpleQueue[tuple[bool, Future[Picture]] | None] = queue.SimpleQueue()
        threading.Thread(target=self._work, name="camera", daemon=True).start()

    def frames(self) -> Iterator[Picture]:
        yield self._capture(flush=True)
        while True:
            yield self._capture(flush=False)

    def _capture(self, flush: bool) -> Picture:
        order: Future[Picture] = Future()
        self._orders.put((flush, order))
        try:
            return order.result(self._deadline)
        except TimeoutError:
            order.cancel()
            raise TowerFault("The camera does not answer.", REMEDY) from None
        except Exception as error:
            raise TowerFault(f"The camera failed: {error}.", REMEDY) from error

    def _work(self) -> None:
        while (next_order := self._orders.get()) is not None:
            flush, order = next_order
            if order.set_running_or_notify_cancel():
                try:
                    self._device = self._device or self._open_device()
                    order.set_result(self._device.capture(flush))
                except Exception as error:
                    self._release()
                    order.set_exception(error)
        self._release()

    def _release(self) -> None:
        device, self._device = self._device, None
        if device:
            with contextlib.suppress(Exception):  # it has already failed, or we are leaving
                device.close()

    def close(self) -> None:
        self._orders.put(None)


def open_camera(settings: CameraSettings) -> Camera:
    device = PiDevice if settings.type == "pi" else UsbDevice
    return DeviceCamera(lambda: device(settings))
