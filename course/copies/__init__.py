"""`course lab`: working copies of the lessons, and how corrections reach them."""
