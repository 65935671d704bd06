"""Motor, camera, lights and controls, and the throw cycle that uses them."""
