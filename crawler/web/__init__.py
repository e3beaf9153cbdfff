"""The browser as a front end: clicks and keys in, screens and pieces of the map out."""
