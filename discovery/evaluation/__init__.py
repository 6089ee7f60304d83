"""The paper's section 4: how well each clustering method recovers known topics. Imports no Django."""
