"""Spreadsheets: CSV, TSV, xlsx, ods and xls."""
