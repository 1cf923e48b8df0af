import pytest

from tests.plagweb.school import School


@pytest.fixture
def school(db, settings, tmp_path):
    settings.INDEX_DIR, settings.MEDIA_ROOT = tmp_path / "indexes", tmp_path / "files"
    return School()
