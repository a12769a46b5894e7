package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes small drawings at random: CSS effects nested around a box, a picture, an SVG or a canvas.
 */
final class RandomTiles {
  /** A choice such as {@code {a|b}}, a range such as {@code {1..9}}, or a placeholder. */
  private static final Pattern HOLE =
      Pattern.compile("\\{(-?\\d+)\\.\\.(-?\\d+)}|\\{([^{}]*\\|[^{}]*)}|COLOUR|SHAPE|PICTURE");

  private static final List<String> COLOURS =
      List.of(
          "red",
          "green",
          "blue",
          "black",
          "orange",
          "purple",
          "teal",
          "rgba(0,0,200,.5)",
          "rgba(200,0,0,.6)");

  private static final List<String> EFFECTS =
      """
      transform:rotate({-180..180}deg)
      transform:rotate({0|90|180|45}deg);overflow:hidden
      transform:scale({.5|.75|1.3|-1},{.6|1|1.4})
      transform:skew({-25..25}deg,{-15..15}deg) translate({-12..12}px,{-12..12}px)
      transform:{rotateY(50deg)|translateZ(0)|perspective(120px) rotateX(45deg)|translate3d(4px,4px,0)}
      overflow:hidden;width:{40..70}px
      overflow:hidden;border-radius:{50%|20px|40px 0|30px/15px}
      clip-path:{circle(40%)|ellipse(50% 25%)|inset(10px round 20px)|polygon(50% 0,100% 100%,0 100%)}
      clip-path:{path('M0 0H80L40 80z')|polygon(evenodd,0 0,80px 0,80px 80px,0 80px,0 0,20px 20px,60px 20px,40px 60px,20px 20px)}
      mask-image:linear-gradient({0..360}deg,#000 {10..40}%,transparent {50..90}%)
      mask-image:radial-gradient(circle,#000 40%,transparent 60%)
      mask:url(PICTURE) {center/contain no-repeat|0 0/20px 20px}
      opacity:.{3..8}
      filter:{blur(3px)|grayscale(1)|invert(1)|hue-rotate(120deg)|brightness(.4)|sepia(1) contrast(2)|opacity(.5)}
      filter:drop-shadow({-8..8}px {2..8}px {0|4px} COLOUR)
      {mix-blend-mode:multiply|mix-blend-mode:difference|backdrop-filter:invert(1)|isolation:isolate}
      background:COLOUR
      background:linear-gradient({0..360}deg,COLOUR,{COLOUR|transparent|COLOUR 50%,COLOUR 50%})
      background:repeating-linear-gradient({0|45|90}deg,COLOUR 0 8px,transparent 8px 16px)
      background:{radial-gradient(circle at 30% 30%,|radial-gradient(|radial-gradient(60px 20px,|conic-gradient(}COLOUR,{COLOUR|transparent})
      background:url(PICTURE) {0 0/20px 20px|center/cover|0 0/30px 30px space|5px 5px/25px 25px repeat-x}
      border:{3..10}px {solid|double|dashed|dotted} COLOUR;border-radius:{0|16px|50%}
      border:{4..12}px solid;border-color:COLOUR COLOUR transparent COLOUR;border-radius:{0|50%}
      border:8px solid;border-image:linear-gradient(COLOUR,COLOUR) 1
      box-shadow:{inset|} {-8..8}px {-8..8}px {0|6px|16px} {0|5px} COLOUR;border-radius:{0|14px}
      mask:linear-gradient(#000 0 0) content-box,linear-gradient(#000 0 0);mask-composite:exclude;padding:{4..12}px
      mask:linear-gradient(90deg,#000 40%,transparent 60%),linear-gradient(#000 50%,transparent 50%);mask-composite:{add|intersect|subtract|exclude};mask-size:{auto|auto|40px 40px}
      mask:linear-gradient(white,black) {luminance|alpha}
      background:linear-gradient(COLOUR,COLOUR);background-clip:{text|content-box};color:transparent;padding:6px
      outline:{2..6}px {solid|dashed} COLOUR;outline-offset:{-6..6}px
      """
          .lines()
          .toList();

  private static final List<String> SHAPES =
      """
      rect x='2' y='4' width='{10..20}' height='{8..16}' rx='{0|4}'
      circle cx='12' cy='12' r='{6..11}'
      ellipse cx='12' cy='12' rx='11' ry='{4..8}'
      path d='M12 1 23 22H1z'
      path d='M2 12a10 10 0 1 1 10 10V12z'
      """
          .lines()
          .toList();

  private static final List<String> DRAWINGS =
      """
      <SHAPE fill='COLOUR' stroke='COLOUR' stroke-width='{1..3}' stroke-dasharray='{none|6 3}' opacity='{1|.5}'/>
      <g transform='rotate({0..90} 12 12) scale({.7|1})'><SHAPE fill='COLOUR'/><SHAPE fill='COLOUR' fill-opacity='.6'/></g>
      <clipPath id='ID'><SHAPE/>{|<SHAPE/>}</clipPath><rect width='24' height='24' fill='COLOUR' clip-path='url(#ID)'/>
      <mask id='ID'>{<SHAPE fill='white'/>|<rect width='24' height='24' fill='white'/>}</mask><rect width='24' height='24' fill='COLOUR' mask='url(#ID)'/>
      <linearGradient id='ID' x2='{0|1}' y2='1'><stop stop-color='COLOUR'/><stop offset='1' stop-color='COLOUR' stop-opacity='{1|0}'/></linearGradient><SHAPE fill='url(#ID)'/>
      <SHAPE fill='none' stroke='COLOUR' stroke-width='3' {pathLength='100'|stroke-linecap='round'|vector-effect='non-scaling-stroke'} stroke-dasharray='{20..60} 100' stroke-dashoffset='{0|10}'/>
      <marker id='ID' refX='1' refY='1' orient='auto'><path d='M0 0 3 1 0 2z' fill='COLOUR'/></marker><path d='M4 18 {L12 5|Q8 0 12 8} 16 16' fill='none' stroke='COLOUR' stroke-width='2' marker-{start|end}='url(#ID)'/>
      <symbol id='ID' viewBox='0 0 24 24'><SHAPE/></symbol><use href='#ID' x='{0..6}.5' width='{12..18}.5' height='16' fill='COLOUR'/>
      <path id='ID' d='M2 20Q12 0 22 20' fill='none'/><text font-size='12' font-family='sans-serif' font-weight='bold' fill='COLOUR'>{<textPath href='#ID'>HE</textPath>|<tspan y='15'>HE</tspan>}</text>
      <radialGradient id='ID'><stop stop-color='COLOUR'/><stop offset='1' stop-color='COLOUR'/></radialGradient><SHAPE fill='url(#ID)'/>
      <pattern id='ID' width='6' height='6' patternUnits='userSpaceOnUse'><rect width='3' height='6' fill='COLOUR'/></pattern><SHAPE {fill|fill='none' stroke-width='4' stroke}='url(#ID)'/>
      <filter id='ID'>{<feGaussianBlur stdDeviation='1'/>|<feColorMatrix type='saturate' values='0'/>|<feDropShadow dx='1' dy='1' stdDeviation='.5'/>|<feFlood flood-color='teal'/><feComposite in2='SourceAlpha' operator='in'/>}</filter><SHAPE fill='COLOUR' filter='url(#ID)'/>
      """
          .lines()
          .toList();

  private static final List<String> CONTENTS =
      """
      <p style="background:COLOUR;margin:{0..20}px;height:{20..60}px"></p>
      <p style="background:COLOUR;margin:-10px;height:50px"></p><p style="background:COLOUR;margin:10px 20px;height:60px"></p>
      <img width=80 height={40..80} src="PICTURE">
      <p style="margin:0;font:bold 60px/80px sans-serif;text-shadow:{none|3px 3px 0 red|0 0 8px blue}">H</p>
      <canvas width=80 height=80 data-draw="g.fillStyle='COLOUR';g.fillRect(5,5,45,45);g.{rotate(.2)|translate(5,0)|arc(40,40,30,0,7);g.clip()};g.globalCompositeOperation='{source-over|source-atop|destination-out|destination-in|xor|lighter|multiply}';g.fillStyle='COLOUR';g.fillRect(25,20,50,50)"></canvas>
      """
          .lines()
          .toList();

  private final Random random;
  private int ids;

  RandomTiles(long seed) {
    random = new Random(seed);
  }

  /** The HTML of a drawing of about 80 px square. Its divs must be given that size. */
  String next() {
    String html = random.nextInt(3) == 0 ? svg() : fill(pick(CONTENTS));
    for (int depth = random.nextInt(4); depth > 0; depth--)
      html =
          "<div style=\""
              + fill(pick(EFFECTS))
              + (random.nextBoolean() ? ";" + fill(pick(EFFECTS)) : "")
              + "\">"
              + html
              + "</div>";
    return html;
  }

  private String svg() {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='80' viewBox='0 0 24 24'>"
        + fill(pick(DRAWINGS)).replace("ID", "i" + ids++)
        + "</svg>";
  }

  private String fill(String template) {
    Matcher hole = HOLE.matcher(template);
    if (!hole.find()) return template;
    String value =
        switch (hole.group()) {
          case "COLOUR" -> pick(COLOURS);
          case "SHAPE" -> pick(SHAPES);
          case "PICTURE" ->
              "data:image/svg+xml," + URLEncoder.encode(svg(), UTF_8).replace("+", "%20");
          default ->
              hole.group(3) != null
                  ? pick(List.of(hole.group(3).split("\\|", -1)))
                  : ""
                      + random.nextInt(
                          Integer.parseInt(hole.group(1)), Integer.parseInt(hole.group(2)) + 1);
        };
    return fill(template.substring(0, hole.start()) + value + template.substring(hole.end()));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
