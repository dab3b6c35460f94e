// What every fragment shader of a view is given. It mirrors ViewUniforms.

layout(set = 3, binding = 0) uniform View {
  vec3 eye;
  float time;  // Seconds of frames drawn.
  vec3 forward;
  float exposure;
  vec3 right;  // To the edge of the picture, a metre ahead.
  float skyIntensity;
  vec3 up;
  uint sunCount;
  vec3 ambient;
  uint cascadeCount;
  vec4 cascadeEnds;
  vec2 pixelSize;  // As a share of the picture.
  float sliceScale;
  float sliceOffset;
  uint clusterWords;
  uint lampWords;  // The rest are the decals'.
  uint fogBoxCount;
  uint fogMode;
  vec3 fogColor;
  float fogSkyTint;
  float fogDensity;
  float fogStart;
  float fogEnd;
  float fogThickness;
  float fogBaseHeight;
  float fogHeightFalloff;
  float wetness;  // From the rain, up to 1.
  float flash;    // Of lightning, up to 1.
  vec3 weatherFogColor;
  float weatherFogDensity;
} view;

const float kPi = 3.14159265;
