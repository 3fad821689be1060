"""Paints laid-out scenes with Pillow."""
