"""Text that is corrected while it grows. Nothing here calls a service: the caller checks each row."""
