"""What in the audio made a model write one form rather than the other."""
