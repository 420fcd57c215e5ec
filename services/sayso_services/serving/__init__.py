"""Start-up, health, limits and errors, shared by every service."""
