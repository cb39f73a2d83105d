"""The HTML report. Fresh and saved results reach the page in one form: the commands' JSON."""
