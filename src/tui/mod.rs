//! The reader: keys become actions, actions change state, state is drawn.
