"""GATNE-I and GATNE-T (Cen et al. 2019): a vector for each node under each relation of a network.

Needs only torch, and knows nothing of accounts or posts.
"""
