"""Worksheets. A printed code gives the same items in every release, which tests pin."""
