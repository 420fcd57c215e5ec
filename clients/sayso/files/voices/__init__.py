"""Who says what: labels in the text, a diarizer's turns, and sentences that run across cues."""
