"""Start-up, health, limits, errors, metrics and logs, shared by every service."""
