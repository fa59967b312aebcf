struct panel_memory {
    int unused;
};
