"""Labs for the website, which has no kernel: frames are recorded from the real lab, and played.

plans      which settings of a lab are recorded
recorder   takes the frames, in the lesson's kernel
lessons    runs the lessons whose recordings are out of date
player.js  answers each move with the nearest recorded frame
"""

INDEX, STILL = "frames.json", "still.png"  # in the folder of each recording
