from itertools import combinations

from course.lessons.data_and_pca.figures import plot_learning_map


def test_the_boxes_fit_on_the_page_without_touching():
    ax = plot_learning_map()
    ax.figure.draw_without_rendering()
    frames = [text.get_bbox_patch().get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(frames, 2))
    assert all(ax.figure.bbox.contains(*corner) for frame in frames for corner in frame.corners())


def test_the_path_of_the_course_is_marked_by_more_than_colour():
    texts = plot_learning_map().texts
    heavy = [text.get_text() for text in texts if text.get_bbox_patch().get_linewidth() > 2]
    assert "Classification" in heavy and "Regression" not in heavy


def test_the_middle_branch_lies_between_the_other_two():
    places = {
        text.get_text().split(":")[0]: text.get_position()[0] for text in plot_learning_map().texts
    }
    in_order = ["Supervised", "Semi-\nsupervised", "In between", "Reinforcement", "Unsupervised"]
    assert sorted(in_order, key=places.get) == in_order
