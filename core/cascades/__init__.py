"""Repost trees and what can be measured on them."""
