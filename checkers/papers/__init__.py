"""The claims of the papers that come with limitcheck, one package for each paper."""
