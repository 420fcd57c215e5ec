"""Reads the real data that `SAYSO_DATA` names, and scores Sayso on one row of it."""
