"""The two ways to link an article: the NTHU paper's and ours."""
