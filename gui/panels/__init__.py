"""The drawer under the canvas, and its tabs."""
