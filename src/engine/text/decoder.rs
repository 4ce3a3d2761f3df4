//! Bytes to UTF-8, a chunk at a time.

#[cfg(not(javascript))]
pub struct Decoder {
    decoder: encoding_rs::Decoder,
    text: String,
}

#[cfg(not(javascript))]
impl Decoder {
    pub fn new() -> Self {
        Self { decoder: encoding_rs::UTF_8.new_decoder(), text: String::new() }
    }

    pub fn decode<'a>(&'a mut self, chunk: &'a [u8], is_last: bool) -> &'a [u8] {
        self.text.clear();
        self.text.reserve(self.decoder.max_utf8_buffer_length(chunk.len()).unwrap_or(0));
        // The capacity covers the worst case, so the decoder takes every byte.
        let _ = self.decoder.decode_to_string(chunk, &mut self.text, is_last);
        self.text.as_bytes()
    }
}

/// JavaScript gives only UTF-8, and the tables of the other encodings would add a quarter to the download.
#[cfg(javascript)]
pub struct Decoder {
    has_begun: bool,
}

#[cfg(javascript)]
impl Decoder {
    pub fn new() -> Self {
        Self { has_begun: false }
    }

    pub fn decode<'a>(&'a mut self, chunk: &'a [u8], _is_last: bool) -> &'a [u8] {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        chunk.strip_prefix("\u{feff}".as_bytes()).filter(|_| is_first).unwrap_or(chunk)
    }
}
