package dev.twofold.runtime.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.IOException;
import java.io.InputStream;

/**
 * Jackson's parser, which lets {@link JsonScanner} pass plain text and members that nobody reads.
 * Whatever is unusual or malformed is left to Jackson, so values and errors are always its own.
 */
public final class SkimmingParser extends UTF8StreamJsonParser {
  private static final Factory FACTORY = new Factory();

  private SkimmingParser(
      IOContext context, int features, InputStream in, ByteQuadsCanonicalizer names) {
    super(context, features, in, null, names, context.allocReadIOBuffer(), 0, 0, 0, true);
  }

  /** The input must write {@link JsonScanner#PADDING} zeros after the bytes of each read. */
  static JsonParser of(InputStream padded) throws IOException {
    return FACTORY.createParser(padded);
  }

  /**
   * Passes an object's next member, if it has this name and a value that is neither an object nor
   * an array. The current token must be the object's start, or the end of one of its values.
   */
  public boolean skipMember(Spelling name) throws IOException {
    if (_tokenIncomplete) {
      _skipString();
    }
    byte[] text = _inputBuffer;
    int at = JsonScanner.space(text, _inputPtr);
    if (_parsingContext.hasCurrentIndex()) {
      if (text[at] != ',') {
        return false;
      }
      at = JsonScanner.space(text, at + 1);
    }
    int end = name.isAt(text, at) ? endOfScalar(text, at + name.length()) : -1;
    if (end < 0) {
      return false;
    }
    // It also counts the member.
    _parsingContext.expectComma();
    _inputPtr = end;
    return true;
  }

  /** Returns the index of the comma or brace that follows a member's value, or -1. */
  private int endOfScalar(byte[] text, int afterName) {
    try {
      int from = JsonScanner.colon(text, afterName);
      byte first = text[from];
      if (first == '{' || first == '[') {
        return -1;
      }
      int end = JsonScanner.space(text, JsonScanner.scalar(text, from));
      boolean fits = first == '"' || end - from <= _streamReadConstraints.getMaxNumberLength();
      return fits && (text[end] == ',' || text[end] == '}') ? end : -1;
    } catch (JsonScanner.Stop _) {
      return -1;
    }
  }

  @Override
  protected void _skipString() throws IOException {
    while ((_inputPtr = JsonScanner.plain(_inputBuffer, _inputPtr)) == _inputEnd) {
      _loadMoreGuaranteed();
    }
    super._skipString();
  }

  @Override
  protected String _finishAndReturnString() throws IOException {
    int end = JsonScanner.plain(_inputBuffer, _inputPtr);
    if (_inputBuffer[end] != '"') {
      return super._finishAndReturnString();
    }
    String text = new String(_inputBuffer, _inputPtr, end - _inputPtr, ISO_8859_1);
    _textBuffer.resetWithString(text);
    _inputPtr = end + 1;
    return text;
  }

  private static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1;

    Factory() {
      super(JsonText.FACTORY, null);
    }

    @Override
    protected JsonParser _createParser(InputStream in, IOContext context) {
      return new SkimmingParser(
          context, _parserFeatures, in, _byteSymbolCanonicalizer.makeChild(_factoryFeatures));
    }
  }
}
