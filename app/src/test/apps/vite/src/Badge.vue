<template>
  <button>From Vue</button>
</template>
