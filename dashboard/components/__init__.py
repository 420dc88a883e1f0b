"""Browser-side widgets that Streamlit lacks."""
