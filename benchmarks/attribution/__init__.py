"""How good and how costly the attribution methods are."""
