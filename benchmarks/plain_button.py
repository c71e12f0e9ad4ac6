"""The baseline: a Streamlit page with one button, on default settings."""

import streamlit as st

if st.button("Tap"):
    st.session_state["taps"] = st.session_state.get("taps", 0) + 1
st.write(f"taps {st.session_state.get('taps', 0)}")
