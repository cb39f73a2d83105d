"""“Learning Shuffle Ideals Under Restricted Distributions” (Chen, NIPS 2014), from its appendix."""
