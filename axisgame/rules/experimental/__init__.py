"""Brice Yokem's Experimental Rules."""
