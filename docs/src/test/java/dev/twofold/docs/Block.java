package dev.twofold.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.Parser;

/**
 * A fenced block of a page.
 *
 * @param fence the words after the backticks, such as {@code java no-run}
 */
record Block(String fence, String text) {
  private static final Pattern TYPE =
      Pattern.compile(
          "^(?:(?:public|final|abstract|sealed) )*(?:class|record|enum|interface) (\\w+)",
          Pattern.MULTILINE);

  static List<Block> in(Path page) throws IOException {
    List<Block> blocks = new ArrayList<>();
    Parser.builder()
        .build()
        .parse(Files.readString(page))
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock block) {
                blocks.add(new Block(block.getInfo().strip(), block.getLiteral()));
              }
            });
    return blocks;
  }

  /** Returns the names of the top-level types that the block declares. */
  List<String> types() {
    return TYPE.matcher(text).results().map(type -> type.group(1)).toList();
  }
}
