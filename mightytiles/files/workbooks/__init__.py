"""Spreadsheet programs' own files: xlsx, ods and xls."""
