"""Tiny PyTorch models with recorded inputs and outputs, for `roofcast validate`."""
