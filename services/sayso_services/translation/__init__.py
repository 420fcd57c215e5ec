"""Audio in, text out, and the full model's preference between two forms."""
