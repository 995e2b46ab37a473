"""The Japanese edition, made from the English lessons and gettext catalogs."""
