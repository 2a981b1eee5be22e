"""Times PyTorch's kernels on the user's device, in the formats of `roofcast calibrate` and `accuracy`."""
