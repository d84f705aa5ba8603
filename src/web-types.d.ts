// nanotar's types name this one, which only a browser's library declares.
type CompressionFormat = "deflate" | "deflate-raw" | "gzip";
