//! Checks answers without the search engine.
