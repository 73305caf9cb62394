// Keeps the screen on while this browser has a seat, so that a player who waits is not called away.
//
// The Wake Lock API needs HTTPS. But browsers also stay awake for a video call, so the page plays a
// live video of four pixels. It has no sound track, and so leaves the guest's music playing.

/** @type {HTMLVideoElement | null} */
let video = null;

/** @param {boolean} isWanted */
export function keepScreenOn(isWanted) {
  if (isWanted) {
    video ??= liveVideo();
    play();
  } else {
    video?.pause();
    video?.remove();
    video = null;
  }
}

function liveVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pixels = canvas.getContext("2d");
  const made = document.createElement("video");
  Object.assign(made, { id: "awake", muted: true, playsInline: true, ariaHidden: "true" });
  made.srcObject = canvas.captureStream();
  pixels?.fillRect(0, 0, 2, 2);
  return document.body.appendChild(made);
}

function play() {
  video?.play().catch(() => {}); // a phone that saves power may refuse until it is touched
}

// iOS is reported to ignore a muted video, and only a touch may unmute one.
addEventListener("click", () => {
  if (video) video.muted = false;
  play();
});
