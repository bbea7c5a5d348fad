"""Silero's speech detector. The model and its licence are from silero-vad 6.2.3, which itself would need PyTorch."""
