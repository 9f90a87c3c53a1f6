package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenCreated;
import dev.twofold.annotations.WhenDeleted;

@FromCategory("board")
@ForEachStream
public class WhiteboardLifecycle {
  record BoardSeen(String board) {}

  private String openedBy;
  private int strokes;
  private int deletions;
  private boolean live = true;

  @WhenCreated
  void opened(Context context) {
    openedBy = context.eventType();
    context.emit("board_index", new BoardSeen(context.streamId()));
  }

  @When("StrokeDrawn")
  void drawn() {
    strokes++;
    live = true;
  }

  @When("BoardWiped")
  void wiped() {
    strokes = 0;
  }

  @WhenDeleted
  void deleted() {
    strokes = 0;
    live = false;
    deletions++;
  }
}
