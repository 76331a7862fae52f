"""Every text is a format, which one side writes and the other parses. Also npy and Parquet."""
