from io import BytesIO

from PIL import Image, ImageDraw, ImageFont


def picture(image, kind="PNG", **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def poster(lines, height=300, step=60):
    """Black words on a transparent ground."""
    image = Image.new("RGBA", (900, height))
    for index, line in enumerate(lines):
        ImageDraw.Draw(image).text((30, 30 + index * step), line, "black", ImageFont.load_default(34))
    return picture(image)
