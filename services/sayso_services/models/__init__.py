"""Speech translation models behind one small interface, `model.SpeechModel`."""
