"""The page in real Chromium. This is a package so that its browser closes when its tests end."""
