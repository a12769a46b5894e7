package com.sun.javafx.webkit.prism;

import com.sun.webkit.graphics.WCGraphicsContext;
import com.sun.webkit.graphics.WCMediaPlayer;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/**
 * A media player that gets its file through the tab's network layer. JavaFX's own would fetch it
 * itself, past the ceiling and the log. FX thread only.
 */
public final class PageMedia extends WCMediaPlayer {
  /** Fetches a media file, and gives a temporary copy that is the player's to delete. */
  public interface Loader {
    CompletableFuture<Path> fetch(String url);
  }

  private final WCMediaPlayerImpl player = new WCMediaPlayerImpl();
  private final Loader loader;
  private int loads;
  private @Nullable String deferred;
  private @Nullable CompletableFuture<Path> file;

  PageMedia(Loader loader) {
    this.loader = loader;
  }

  /** The real player notifies WebKit through this pointer, which is 0 once the element is gone. */
  private void sharePointer() {
    try {
      Field pointer = WCMediaPlayer.class.getDeclaredField("nPtr");
      pointer.setAccessible(true);
      pointer.setLong(player, pointer.getLong(this));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no nPtr", e);
    }
  }

  @Override
  protected void load(String url, String userAgent) {
    disposePlayer();
    deferred = url;
    if (getPreload() != PRELOAD_NONE) prepareToPlay();
  }

  @Override
  protected void prepareToPlay() {
    if (deferred == null) return;
    CompletableFuture<Path> fetched = loader.fetch(deferred);
    deferred = null;
    file = fetched;
    int mine = loads;
    notifyNetworkStateChanged(NETWORK_STATE_LOADING);
    var _ =
        fetched.whenCompleteAsync(
            (copy, failure) -> {
              if (mine != loads) return;
              if (failure == null) player.load(copy.toUri().toString(), "");
              else notifyNetworkStateChanged(NETWORK_STATE_FORMAT_ERROR);
            },
            Platform::runLater);
  }

  @Override
  protected void cancelLoad() {
    sharePointer();
    discardFile();
    player.cancelLoad();
  }

  @Override
  protected void disposePlayer() {
    sharePointer();
    player.disposePlayer();
    discardFile();
  }

  private void discardFile() {
    loads++;
    if (file != null && !file.cancel(false)) {
      var _ = file.thenAccept(copy -> copy.toFile().delete());
    }
    file = null;
  }

  @Override
  protected void play() {
    player.play();
  }

  @Override
  protected void pause() {
    player.pause();
  }

  @Override
  protected float getCurrentTime() {
    return player.getCurrentTime();
  }

  @Override
  protected void seek(float time) {
    player.seek(time);
  }

  @Override
  protected void setRate(float rate) {
    player.setRate(rate);
  }

  @Override
  protected void setVolume(float volume) {
    player.setVolume(volume);
  }

  @Override
  protected void setMute(boolean mute) {
    player.setMute(mute);
  }

  @Override
  protected void setSize(int width, int height) {
    player.setSize(width, height);
  }

  @Override
  protected void setPreservesPitch(boolean preserve) {
    player.setPreservesPitch(preserve);
  }

  @Override
  protected void renderCurrentFrame(
      WCGraphicsContext context, int x, int y, int width, int height) {
    player.renderCurrentFrame(context, x, y, width, height);
  }
}
