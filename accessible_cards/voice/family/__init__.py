"""What has been learnt of this family's voices. Start at `examples`."""
