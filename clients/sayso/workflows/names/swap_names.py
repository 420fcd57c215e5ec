"""The names that the name-swap test uses by default."""

NAMES = (
    "Aiyana", "Amara", "Andrea", "Anh", "Carlos", "Chidi", "Dmitri", "Emma", "Farah", "Giulia", "Hiroshi",
    "Imani", "Ingrid", "Jean-Luc", "John", "Kai", "Leilani", "Łucja", "Mehmet", "Mei", "Noa", "Omar", "Priya",
    "Rahul", "Saoirse", "Taylor", "Thabo", "Wei", "Xóchitl", "Yuki",
)  # fmt: skip
"""From many languages, in alphabetical order. Sayso holds no gender for any of them."""
